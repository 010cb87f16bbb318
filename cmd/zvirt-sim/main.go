// Command zvirt-sim serves a stand-in zVirt engine until it is interrupted.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"terraform-provider-zvirt/simulator"
)

// version is stamped by the release build.
var version = "2.1.0"

func main() {
	var options simulator.Options
	flag.StringVar(&options.Listen, "listen", "127.0.0.1:0", "`address` to serve HTTPS on")
	flag.DurationVar(&options.OpTime, "op-time", 50*time.Millisecond, "how long each asynchronous step takes")
	flag.DurationVar(&options.Latency, "latency", 0, "round-trip time added to each request")
	flag.BoolVar(&options.EngineCosts, "engine-costs", false, "make each request take as long as on a real engine")
	flag.StringVar(&options.OVNNorthbound, "ovn-northbound", "", "`address` of a real OVN northbound database (default: an embedded one)")
	flag.BoolVar(&options.Empty, "empty", false, "start without a data center, as examples/site expects")
	flag.BoolVar(&options.SecondDataCenter, "second-data-center", false,
		"add the data center Remote, which enforces quotas")
	flag.BoolVar(&options.AutoHostNetworks, "auto-host-networks", false,
		"give hosts each network that their cluster gets")
	envFile := flag.String("env-file", "", "`file` to write the connection settings to once ready (default: standard output)")
	showVersion := flag.Bool("version", false, "print the version")
	flag.Parse()
	if *showVersion {
		fmt.Println("zvirt-sim", version)
		return
	}
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "zvirt-sim: unexpected argument %q\n", flag.Arg(0))
		flag.Usage()
		os.Exit(2)
	}
	if err := run(options, *envFile); err != nil {
		fmt.Fprintln(os.Stderr, "zvirt-sim:", err)
		os.Exit(1)
	}
}

func run(options simulator.Options, envFile string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	sim, err := simulator.Start(options)
	if err != nil {
		return err
	}
	defer sim.Close()
	if envFile == "" {
		fmt.Println(strings.Join(sim.Env(), "\n"))
	} else if err := sim.WriteEnv(envFile); err != nil {
		return fmt.Errorf("writing -env-file: %w", err)
	}
	fmt.Fprintln(os.Stderr, "zvirt-sim: serving", sim.URL)
	<-ctx.Done()
	return nil
}
