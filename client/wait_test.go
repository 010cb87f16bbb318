package client_test

import (
	"testing"
	"testing/synctest"
	"time"

	"terraform-provider-zvirt/client"
)

// waitOut waits for work of some length on the fake clock, and returns the looks that it took and how late it ended.
func waitOut(t *testing.T, c *client.Client, sort string, work time.Duration) (looks int, late time.Duration) {
	t.Helper()
	end := time.Now().Add(work)
	err := c.PollAlike(t.Context(), sort, "the work", func() (bool, error) {
		looks++
		return !time.Now().Before(end), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return looks, time.Since(end)
}

func TestAWaitLearnsFromOthersOfItsSort(t *testing.T) {
	c, _ := simulated(t)
	synctest.Test(t, func(t *testing.T) {
		first, _ := waitOut(t, c, "copying", 2*time.Second)
		waitOut(t, c, "copying", 0) // work that was over at the first look teaches nothing
		if second, late := waitOut(t, c, "copying", 2*time.Second); second > first/4 || late > 100*time.Millisecond {
			t.Errorf("%d looks followed %d, and ended %v late", second, first, late)
		}
		if other, _ := waitOut(t, c, "deleting", 2*time.Second); other != first {
			t.Errorf("another sort took %d looks, not %d", other, first)
		}
	})
}

func TestLongWorkDelaysShortWorkByTwoSecondsAtMost(t *testing.T) {
	c, _ := simulated(t)
	synctest.Test(t, func(t *testing.T) {
		waitOut(t, c, "copying", time.Hour)
		if _, late := waitOut(t, c, "copying", 0); late != 0 {
			t.Errorf("work that was over ended %v late", late)
		}
		if _, late := waitOut(t, c, "copying", time.Millisecond); late > 2*time.Second {
			t.Errorf("short work ended %v late", late)
		}
	})
}
