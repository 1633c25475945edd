from django.urls import path

from groups.trips.views import pages

urlpatterns = [
    path("cities/", pages.cities, name="cities"),
    path("land.svg", pages.land, name="land"),
    path("d/<slug:key>/trip/", pages.stay, name="trip"),
    path("d/<slug:key>/traveller/", pages.traveller, name="traveller"),
    path("d/<slug:key>/booked/", pages.booked, name="booked"),
    path("d/<slug:key>/options/<slug:ref>/fare/", pages.fare, name="fare"),
]
