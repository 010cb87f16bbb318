package client_test

import (
	"testing"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/compute"
)

func TestOnlyAWorkloadsWriteKeepsTheCache(t *testing.T) {
	c, _ := simulated(t)
	c.CacheLife = time.Hour
	asked := 0
	ask := func() int {
		answer, _ := client.Cached(t.Context(), c, "question", func() (int, error) {
			asked++
			return asked, nil
		})
		return answer
	}
	const absent = "0a1b2c3d-0000-4000-8000-00000000000a"
	ask()
	if err := (compute.VMs{Client: c}).Delete(t.Context(), absent, nil); err != nil || ask() != 1 {
		t.Errorf("after a write to a VM, the question was asked %d times: %v", asked, err)
	}
	if err := (access.Tags{Client: c}).Delete(t.Context(), absent, nil); err != nil || ask() != 2 {
		t.Errorf("after a write to a tag, the question was asked %d times: %v", asked, err)
	}
}

func TestTheCacheKeepsNoFailure(t *testing.T) {
	c, _ := simulated(t)
	_, _ = client.Cached(t.Context(), c, "question", func() (int, error) { return 1, client.ErrHidden })
	if got, err := client.Cached(t.Context(), c, "question", func() (int, error) { return 2, nil }); got != 2 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}
