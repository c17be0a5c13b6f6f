"""Downloads and the closing report, made from the views."""
