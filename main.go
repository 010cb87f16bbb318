// Command terraform-provider-zvirt is the plugin that Terraform and OpenTofu start.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/tfprotov6"
)

const address = "terraform.local/zvirt/zvirt"

// The heap grows by half of what is in use before it is collected, which keeps a large one in bounds.
// The ballast is never touched. It counts as in use, and so spaces out the collections of a small one.
const (
	heapGrowth = 50 // per cent
	ballast    = 48 << 20
)

// version is stamped by the release build.
var version = "2.1.0"

func main() {
	debugged := flag.Bool("debug", false, "serve for a debugger, and print how to attach the CLI")
	showVersion := flag.Bool("version", false, "print the version")
	flag.Parse()
	if *showVersion {
		fmt.Println(version)
		return
	}
	quietenLogs()
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(heapGrowth)
	}
	defer runtime.KeepAlive(make([]byte, ballast))

	var options []tf6server.ServeOpt
	if *debugged {
		options = append(options, tf6server.WithManagedDebug())
	} else {
		// A signal to the whole process group reaches the CLI too, which stops us in good order.
		signal.Ignore(syscall.SIGTERM)
	}
	server := tfprotov6.NewServer(resources.Catalog(), version)
	err := tf6server.Serve(address, func() proto.ProviderServer { return server }, options...)
	server.Close()
	if err != nil {
		log.Fatal(err)
	}
}

// quietenLogs saves the work of trace logs that nobody reads: the libraries write them unless told otherwise.
func quietenLogs() {
	if slices.ContainsFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "TF_LOG") }) {
		return
	}
	for _, name := range []string{"TF_LOG_SDK", "TF_LOG_SDK_PROTO", "TF_LOG_PROVIDER_ZVIRT"} {
		_ = os.Setenv(name, "off") // cannot fail for these names
	}
}
