"""The cards alone: engine, solver, computer and families. They know no Django, clock or chance."""
