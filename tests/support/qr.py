"""Reads what a QR code says, by drawing the one that is expected."""

from tournament.pages.public import qr


def says(response, text):
    return response.content == qr(text).content
