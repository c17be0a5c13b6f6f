"""The Django app that runs tournaments: its models, commands, API, pages and server."""
