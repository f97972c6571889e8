"""Label Studio: tasks with our labels as predictions, and the corrections that come back."""
