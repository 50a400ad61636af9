.PHONY: api

# The latest release, whose exported Go names must keep working.
RELEASED := 4e97011643c16680582485ed17ea35b8708e09c7

api: $(APIDIFF)
	e2e/api/run $(RELEASED)
