"""Puts single cases of a parametrised test into another `make` target than the rest."""

import pytest


def long(*values, **options):
    return pytest.param(*values, marks=pytest.mark.long, **options)


def smoke(*values, **options):
    return pytest.param(*values, marks=pytest.mark.smoke, **options)
