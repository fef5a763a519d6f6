"""From a user's file to an upright sRGB picture of the size needed."""
