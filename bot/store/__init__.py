"""All the SQL. A function that takes a request can reach only that request's campaign."""
