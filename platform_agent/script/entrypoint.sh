#!/bin/sh
# The command of every member: lay out its files, then start the engine or, in debug mode, wait.
set -u

# As process 1 the shell would ignore these signals, and a stop would take the whole grace period.
trap 'exit 0' TERM INT

if [ "${MOORAGE_MODE:-Running}" != Debug ]; then
    python3 -m platform_agent.configini || exit
    exec "${0%/*}/engine/start"
fi

python3 -m platform_agent.configini || echo "The files could not be laid out; the container stays up all the same."
echo "Debug mode: the engine is not running. To start it by hand: ${0%/*}/engine/start"
while :; do
    # A trap waits for a command in the foreground to end, but interrupts `wait`.
    sleep 3600 &
    wait $!
done
