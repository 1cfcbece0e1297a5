"""What buttons, menus and forms do. Each handler takes a scope and gives a reply."""
