"""All the SQL. A function that takes a scope can reach only that scope's campaign."""
