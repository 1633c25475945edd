import re

from playwright.sync_api import expect


def test_the_first_admin_is_made_over_plain_http_and_the_console_obeys_the_csp(
    start_server, phone, page_errors
):
    server = start_server()
    page = phone()
    page.goto(server.lan_url + re.search(r"/setup/\S+", server.log)[0])
    assert page.evaluate("isSecureContext") is False
    page.get_by_label("Username").fill("ana")
    for field in page.get_by_label("Password").all():
        field.fill("sofa-popcorn-1987")
    page.get_by_role("button", name="Create admin").tap()
    expect(page).to_have_title("Admin console | Middleground")
    page.goto(f"{server.lan_url}/admin/auth/user/1/change/")
    expect(page.get_by_label("Username")).to_have_value("ana")
    assert page_errors == []

    # The policy is in force, and a violation would have been noticed.
    with page.expect_event("pageerror"):
        page.evaluate("document.body.setAttribute('style', 'color: red')")
    page.close()
    assert "CSP: style-src-attr blocked inline" in page_errors.pop()
