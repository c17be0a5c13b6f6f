from django.contrib.auth.views import LogoutView
from django.urls import path, re_path

from tournament.pages import access, office, paper, public, trust

urlpatterns = [
    path("", office.venue_page),
    path("house/<slug:name>", office.venue_page),
    path("event/<int:id>/<slug:name>", office.event_page),
    path("event/<int:id>/print/<slug:name>", paper.printout),
    path("login", access.LogIn.as_view()),
    path("logout", LogoutView.as_view()),
    path("welcome/<slug:code>", access.welcome),
    path("pair", access.pair),
    re_path(r"^pair/(?P<code>[0-9A-Z]{8})\.svg\Z", public.pairing_code),
    path("tablet", access.tablet),
    path("trust", trust.steps),
    path("trust/deadbutton.crt", trust.certificate),
    path("trust/qr.svg", trust.code),
    path("demo/<slug:secret>/<int:id>/<slug:seat>", access.into_the_demo),
    # All that the public needs is under /t/, so that a proxy can expose just that.
    path("t/", public.lobby),
    path("t/<int:id>", public.phone),
    path("t/<int:id>/qr.svg", public.phone_code),
    *(
        path(f"t/<int:id>/{view}", public.big_screen, {"view": view})
        for view in ("clock", "seats", "list", "prizes", "leaders", "rotate")
    ),
    path("t/logo.png", public.logo),
    path("t/accent.css", public.accent),
    path("t/words.js", public.words),
]
