"""A person's own pages: their taste."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from groups.actions import imports, ratings
from groups.forms.room import ReplyForm
from groups.models import Person
from groups.personal.taste import libraries_of, tastes_of
from groups.views.requests import acting_person, browser_token, cleaned, known_person, remember
from recommender.catalogue.media import film_catalogue
from recommender.models import Item


def own_page(request: HttpRequest) -> tuple[Person | None, dict[str, object]]:
    """Whose taste pages these are, with their kept films up to date, and what all three show."""
    if person := known_person(request):
        imports.adopt_kept_films(person=person)
    return person, {"person": person, "films": film_catalogue()}


@require_safe
def taste(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    person, context = own_page(request)
    tastes = tastes_of(person, query, page=request.GET.get("page"))
    context |= {"tastes": tastes, "query": query, "libraries": libraries_of(person)}
    response = render(request, "people/taste.html", context)
    return remember(response, browser_token(request))


@require_POST
def rate(request: HttpRequest, item_id: int) -> HttpResponse:
    person = acting_person(request)
    is_known = Q(private_to="") | Q(pk__in=person.ratings.values("item"))
    item = get_object_or_404(Item.with_private, is_known, pk=item_id, catalogue__listed=True)
    if "forget" in request.POST:
        ratings.forget(person=person, item=item)
    else:
        ratings.rate(person=person, item=item, **cleaned(ReplyForm, request))
    same_place = f"{reverse('taste')}?{request.GET.urlencode()}#item-{item.pk}"
    return remember(redirect(same_place), browser_token(request))
