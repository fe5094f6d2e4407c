"""Shares the sandbox's slots between everyone's workflows."""
