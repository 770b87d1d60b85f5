"""What this tab's demos share."""
