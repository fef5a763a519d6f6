"""`pnp studio`: a page in the browser that edits the project's files and shows the kit that they make."""
