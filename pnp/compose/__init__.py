"""Interpreting templates: elements, flow, pieces and the order of pages."""
