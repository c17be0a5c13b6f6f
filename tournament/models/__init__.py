"""What is stored about events, people and money. Instants are epoch milliseconds."""

from tournament.models.access import Code, Device, Role, Staff, Token
from tournament.models.books import DayClose
from tournament.models.duplicates import DistinctPlayers
from tournament.models.entries import Entry, Player
from tournament.models.exclusions import ExclusionKey, ToldApart
from tournament.models.gaps import Loss, ReceiptGap
from tournament.models.leagues import Adjustment, League, LeagueEvent
from tournament.models.ledger import DrawerCount, Line
from tournament.models.log import Call, Event, StoredReply, VenueEvent
from tournament.models.profiles import Profile
from tournament.models.reservations import Reservation
from tournament.models.saves import ImportedPlayer, ImportedSave
from tournament.models.schedule import OpenedDay, Schedule
from tournament.models.screens import ScreenLook, Television, TimedMessage, Upload
from tournament.models.tournament import Tournament
from tournament.models.venue import Preset, Room, RoomTable, Venue
from tournament.models.winners import Winner

__all__ = [
    "Adjustment",
    "Call",
    "Code",
    "DayClose",
    "Device",
    "DistinctPlayers",
    "DrawerCount",
    "Entry",
    "Event",
    "ExclusionKey",
    "ImportedPlayer",
    "ImportedSave",
    "League",
    "LeagueEvent",
    "Line",
    "Loss",
    "OpenedDay",
    "Player",
    "Preset",
    "Profile",
    "ReceiptGap",
    "Reservation",
    "Role",
    "Room",
    "RoomTable",
    "Schedule",
    "ScreenLook",
    "Staff",
    "StoredReply",
    "Television",
    "TimedMessage",
    "Token",
    "ToldApart",
    "Tournament",
    "Upload",
    "Venue",
    "VenueEvent",
    "Winner",
]
