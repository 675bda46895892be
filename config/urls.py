from django.urls import include, path

from config import health

urlpatterns = [
    path("health/", health.health),
    path("ready/", health.ready),
    path("api/v1/", include("tournaments.api.urls")),
    path("", include("frontend.urls")),
]

handler400 = "frontend.views.errors.bad_request"
handler404 = "frontend.views.errors.not_found"
handler500 = "frontend.views.errors.server_error"
