"""Tables, figures, HTML pages and exports."""
