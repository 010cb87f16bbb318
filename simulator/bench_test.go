package simulator_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"terraform-provider-zvirt/simulator"
)

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		sim, err := simulator.Start(simulator.Options{})
		check(b, err)
		sim.Close()
	}
}

func BenchmarkSeedFleet(b *testing.B) {
	for b.Loop() {
		start(b, simulator.Options{}).SeedFleet(2000)
	}
}

func BenchmarkRequestInFleet(b *testing.B) {
	sim := start(b, simulator.Options{})
	fleet, user := sim.SeedFleet(2000), signIn(b, sim)
	var ids []string
	for _, vm := range fleet[:50] {
		ids = append(ids, "id="+vm.ID)
	}
	for name, path := range map[string]string{
		"read":     "/vms/" + fleet[0].ID + "?follow=disk_attachments.disk,nics,tags,cdroms",
		"poll 50":  "/vms?search=" + url.QueryEscape(strings.Join(ids, " or ")),
		"find one": "/vms?search=name%3Dfleet-1000",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if status, _ := user.must(http.MethodGet, path, ""); status != http.StatusOK {
					b.Fatal(status)
				}
			}
		})
	}
}
