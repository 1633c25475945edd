from django.db import connection


def test_a_working_server_says_ok(client, db):
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (200, "ok\n")


def test_an_unreadable_database_is_reported(client, db):
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE django_migrations")
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "database unavailable\n")
