#!/bin/sh
# A member in debug mode gets no clients, even if someone starts its engine by hand.
if [ "${MOORAGE_MODE:-Running}" = Debug ]; then
    echo "in debug mode"
    exit 1
fi
exec "${0%/*}/engine/ready"
