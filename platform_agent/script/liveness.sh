#!/bin/sh
# A member in debug mode is never restarted under the person who is repairing it.
if [ "${MOORAGE_MODE:-Running}" = Debug ]; then
    exit 0
fi
exec "${0%/*}/engine/alive"
