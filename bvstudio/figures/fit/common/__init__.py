"""What this tab's figures share."""
