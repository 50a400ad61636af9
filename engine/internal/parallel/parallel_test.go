package parallel

import "testing"

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if got := recover(); got != "broken" {
			t.Errorf("recovered %v, want the worker's panic", got)
		}
	}()
	Each(10, func(i int) {
		if i == 7 {
			panic("broken")
		}
	})
}
