from django.contrib.auth.views import LogoutView
from django.urls import path, re_path
from django.views.generic import RedirectView

from tournament.pages import access, guests, leagues, moving, office, paper, public, screens, standby, trust

urlpatterns = [
    path("", office.venue_page),
    path("house/<slug:name>", office.venue_page),
    path("event/<int:id>/<slug:name>", office.event_page),
    path("event/<int:id>/print/<slug:name>", paper.printout),
    path("desk/<slug:code>", office.desk_for),
    path("login", access.LogIn.as_view()),
    path("logout", LogoutView.as_view()),
    path("welcome/<slug:code>", access.welcome),
    path("welcome/<slug:code>/restore", access.first_restore),
    path("welcome/<slug:code>/standby", standby.first_standby),
    path("standby", standby.standby),
    path("restored/<slug:upload>", access.restored),
    path("pair", access.pair),
    re_path(r"^pair/(?P<code>[0-9A-Z]{8})\.svg\Z", public.pairing_code),
    path("tablet", access.tablet),
    path("arrive", moving.arrive),
    path("trust", trust.steps),
    path("trust/deadbutton.crt", trust.certificate),
    path("trust/qr.svg", trust.code),
    path("demo/<slug:secret>/<int:id>/<slug:seat>", access.into_the_demo),
    re_path(r"^[tT][vV]/?\Z", RedirectView.as_view(url="/t/tv", query_string=True)),  # short, for a remote control
    # All that the public needs is under /t/, so that a proxy can expose just that.
    path("t/", screens.lobby),
    path("t/<int:id>", public.phone),
    path("t/<int:id>/qr.svg", public.phone_code),
    *(
        path(f"t/<int:id>/{view}", screens.big_screen, {"view": view})
        for view in ("clock", "seats", "list", "prizes", "leaders", "league", "rotate")
    ),
    path("t/tv", screens.television),
    path("t/coming", screens.coming),
    path("t/preview", screens.preview),
    re_path(r"^t/uploads/(?P<file>[0-9a-f]{32}\.(?:jpg|wav))\Z", screens.upload),
    path("t/schedule", guests.schedule_page),
    path("t/schedule/embed", guests.embedded_schedule),
    path("t/schedule/qr.svg", guests.schedule_code),
    path("t/<int:id>/details", guests.details),
    path("t/weekly/<int:weekly>/<slug:day>", guests.weekly_details),
    path("t/results", guests.archive),
    path("t/<int:id>/results", guests.results_page),
    path("t/leagues", leagues.leagues),
    path("t/leagues/<int:id>", leagues.standings),
    path("t/leagues/<int:id>/players/<int:player>", leagues.results),
    path("t/leagues/<int:id>/standings.csv", leagues.download),
    path("t/leagues/<int:league>/screen", screens.standings),
    path("t/standings", screens.standings),
    path("t/reservation/<slug:secret>", guests.reservation),
    path("t/reservation/<slug:secret>/qr.svg", guests.reservation_code),
    path("t/logo.png", public.logo),
    path("t/accent.css", public.accent),
    path("t/words.js", public.words),
]
