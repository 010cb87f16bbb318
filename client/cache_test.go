package client_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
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

func TestARenameShowsInTheNextSearchByName(t *testing.T) {
	c, sim := simulated(t)
	c.CacheLife = time.Hour
	vms, disks, vm := compute.VMs{Client: c}, storage.Disks{Client: c}, sim.SeedFleet(1)[0]
	for want, name := range []string{"kept", "binned"} {
		_, vmErr := vms.Update(t.Context(), vm.ID, compute.Settings{Name: &name})
		foundVMs, _ := vms.Containing(t.Context(), "binned")
		_, _ = disks.Containing(t.Context(), "binned")
		diskErr := disks.Update(t.Context(), vm.Attachments[0].Disk.ID, storage.Disk{Alias: &name})
		foundDisks, _ := disks.Containing(t.Context(), "binned")
		_, _ = vms.Containing(t.Context(), "binned")
		if err := errors.Join(vmErr, diskErr); err != nil || len(foundVMs) != want || len(foundDisks) != want {
			t.Errorf("as %q, %d VMs and %d disks were found: %v", name, len(foundVMs), len(foundDisks), err)
		}
	}
}

func TestASlowAnswerServesAllWhoWaitedForIt(t *testing.T) {
	c, _ := simulated(t)
	synctest.Test(t, func(t *testing.T) {
		var asked atomic.Int64
		var all sync.WaitGroup
		for range 10 {
			all.Go(func() {
				_, _ = client.Cached(t.Context(), c, "question", func() (int64, error) {
					time.Sleep(2 * c.CacheLife)
					return asked.Add(1), nil
				})
			})
		}
		if all.Wait(); asked.Load() != 1 {
			t.Errorf("it was asked %d times", asked.Load())
		}
	})
}
