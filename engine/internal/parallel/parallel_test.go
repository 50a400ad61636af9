package parallel

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheFirstFaultIsReturnedEvenIfItIsAPanic(t *testing.T) {
	err := Each(10, func(i int) error {
		switch {
		case i == 3:
			panic("broken")
		case i > 3:
			return fmt.Errorf("fault %d", i)
		}
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "has a fault: broken") {
		t.Errorf("got %v, want the panic in words", err)
	}
}
