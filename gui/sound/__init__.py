"""Sound, which is made in code and is off until the user turns it on.

`samples` makes the noises, the `mixer` lays them out in time, and the `speaker` plays that on the device.
"""
