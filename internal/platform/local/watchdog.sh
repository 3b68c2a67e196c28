# Usage: sh -c "$(cat watchdog.sh)" NAME SIGNAL PROGRAM [ARGUMENT...]
#
# Runs PROGRAM, and sends it SIGNAL once descriptor 5 ends: that is a pipe which
# only the host can write to, so it ends however the host does. The shell leads
# its own process group, which is what "kill 0" reaches.
signal=$1
shift

"$@" 5<&- &
server=$!

{
	read -r _ <&5
	# Repeated, since a server that has only just started may miss it.
	for _ in 1 2 3 4 5 6 7 8 9 10 11 12; do
		kill -s "$signal" "$server"
		sleep 1
	done
	kill -s KILL 0
} 3<&- 4<&- 2>/dev/null &

wait "$server"
status=$?
trap '' TERM
kill -s TERM 0
wait
exit "$status"
