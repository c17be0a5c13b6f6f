"""Views of the ledger, the drawers and what is owed."""
