"""The prepare Job: succeeds if the device is blank, or already holds this cluster's OSD for it."""

import sys

from . import device

if __name__ == "__main__":
    named, osd_uuid = device.assigned()
    if not device.find(named, osd_uuid) and (objection := device.objection(named)):
        device.report(objection)
        sys.exit(1)
