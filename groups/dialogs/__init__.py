"""What each dialog shows, named like templates/dialogs/."""
