"""The search box: from typed text to a condition on photos, and what to suggest meanwhile."""
