"""The cards alone: rules, solver and computer player. They know no Django, clock or chance."""
