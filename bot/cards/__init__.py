"""How things are told. All but `embeds` make plain lines, and work nothing out."""
