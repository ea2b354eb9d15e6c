"""Checking and installing the tools that the pipelines need."""
