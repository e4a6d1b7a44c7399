"""The Qwixalted sheet."""
