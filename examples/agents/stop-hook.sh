report=$(reviewctl review --worktree --remember --allow-empty --format agent 2>/dev/null)
case $? in
0) exit 0 ;;
1) printf '%s\n' "$report" >&2 ;;
*) echo "No full verdict; run 'reviewctl review --worktree' to see why." >&2; exit 1 ;;
esac
# Exit code 2 sends the agent back to work. The second time, tell the user instead.
grep -q '"stop_hook_active": *true' && exit 1
exit 2
