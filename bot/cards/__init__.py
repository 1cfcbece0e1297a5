"""The parts that every card and answer is made of."""
