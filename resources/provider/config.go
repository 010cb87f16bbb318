// Package provider is the provider block, and the connections that it makes.
package provider

import (
	"bytes"
	"crypto/x509"
	"errors"
	"os"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/client/transport"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

const defaultRetryTimeout = 5 * time.Minute

// Config is the provider block.
type Config struct {
	URL, Username, Password      schema.String
	CAFile, CAPEM                schema.String
	Insecure, AdoptExisting      schema.Bool
	MaxRequestsPerSecond         schema.Float
	RetryTimeout, RequestTimeout schema.String
	SDNConfig
}

// Schema declares the provider block.
var Schema = schema.Declare("Manages zVirt. Every argument can also come from the environment, "+
	"as `ZVIRT_` and its name in capitals.", func(c *Config) schema.Fields {
	return append(schema.Fields{
		schema.Attr(&c.URL, "url", "The engine: a bare host, the portal's address or the API's. "+
			"Plain `http://` is allowed only to loopback.",
			schema.Unquoted, schema.Check(func(url string) error {
				_, err := client.ParseURL(url)
				return err
			})),
		schema.Attr(&c.Username, "username", "The user, as `user@profile` or `user@realm@profile`.", schema.Trimmed,
			schema.Matches(`\s*[^@\s][^\r\n]*@[^@\s]+\s*`,
				"must end in its profile, as admin@internal or, with Keycloak, admin@ovirt@internalsso does")),
		schema.Attr(&c.Password, "password", "The user's password.", schema.Sensitive),
		schema.Attr(&c.CAFile, "ca_file", "A PEM file of CA certificates to trust beside the system's.", schema.Trimmed),
		schema.Attr(&c.CAPEM, "ca_pem", "The same as text."),
		schema.Attr(&c.Insecure, "insecure", "Skips the check of the engine's certificate, "+
			"so anyone on the way can read the password. False if unset."),
		schema.Attr(&c.MaxRequestsPerSecond, "max_requests_per_second", "A limit on requests to the engine. None if unset or 0.",
			schema.Satisfies(func(rate float64) bool { return rate >= 0 }, "must not be negative")),
		schema.Attr(&c.RetryTimeout, "retry_timeout",
			"How long passing faults, such as locks and a restarting engine, are retried. 5 minutes if unset.", schema.Duration),
		schema.Attr(&c.RequestTimeout, "request_timeout",
			"How long one request may wait for its reply. 2 minutes if unset.", schema.Duration),
		schema.Attr(&c.AdoptExisting, "adopt_existing",
			"When a new resource's name is taken, manage the existing object instead of failing. Never for disks, "+
				"whose aliases repeat, or for templates, whose origin cannot be checked. False if unset."),
	}, c.sdnAttributes()...)
})

var attr = Schema.Fields

// Connect begins a run, or returns nil if the provider block is invalid or not yet known. It sends the engine nothing.
func Connect(block schema.Data, userAgent string, d *schema.Diagnostics) *lifecycle.Run {
	// No fallback to the environment either: it could name another engine.
	if block.HasUnknown() {
		return nil
	}
	config := complete(block, d)
	settings := config.client(userAgent, d)
	if d.HasError() {
		return nil
	}
	connection, err := client.New(settings)
	if err != nil {
		d.Errorf(nil, "Invalid provider configuration", "%s", lifecycle.Sentence(err))
		return nil
	}
	locator := config.locator(connection)
	database := ovn.New(locator.Northbound)
	service := sdn.New(sdn.Options{
		Transport: connection.Transport(), Waiter: connection, Northbound: database, Locate: locator.Endpoint,
	})
	run := lifecycle.Begin(connection, locator, database, service)
	run.AdoptExisting = config.AdoptExisting.Get()
	run.KeepRecords(settings.URL, settings.Username)
	return run
}

// complete fills what the block leaves out from the environment, and demands what a connection needs.
func complete(block schema.Data, d *schema.Diagnostics) Config {
	data := Schema.FromEnvironment(block, envPrefix, d)
	Schema.Validate(data, d)
	for _, a := range schema.FieldsOf(attr.URL, attr.Username, attr.Password) {
		if Schema.Text(data, a.Name) == "" {
			d.Errorf(a, "Missing provider argument", "Set %s in the provider block, or %s in the environment.",
				a.Name, schema.Variable(envPrefix, a.Name))
		}
	}
	config := Schema.Load(data)
	config.keepEnginesApart(Schema.Load(block), d)
	config.validateSDN(d)
	return config
}

func (c Config) client(userAgent string, d *schema.Diagnostics) client.Config {
	config := client.Config{
		URL: c.URL.Get(), Username: c.Username.Get(), Password: c.Password.Get(), Insecure: c.Insecure.Get(),
		Options: transport.Options{
			RequestsPerSecond: c.MaxRequestsPerSecond.Get(),
			RetryTimeout:      schema.DurationOf(c.RetryTimeout, defaultRetryTimeout),
			RequestTimeout:    schema.DurationOf(c.RequestTimeout, transport.DefaultRequestTimeout),
			UserAgent:         userAgent,
		},
	}
	trust := func(attribute schema.Location, pem []byte, err error) {
		pem = bytes.TrimPrefix(pem, []byte("\uFEFF"))
		if err == nil && !x509.NewCertPool().AppendCertsFromPEM(pem) {
			err = errors.New("it holds no certificate in PEM form, whose first line is -----BEGIN CERTIFICATE-----. " +
				"Save it as plain UTF-8 text with unindented lines; " +
				"`openssl x509 -inform der` converts a binary one")
		}
		if err != nil {
			path := schema.At(attribute)
			d.Errorf(path, "Invalid value for "+path.String(), "%s cannot be used: %v.", path, err)
		}
		config.CAs = append(config.CAs, pem)
	}
	if c.CAFile.Get() != "" {
		pem, err := os.ReadFile(c.CAFile.Get())
		trust(attr.CAFile, pem, err)
	}
	if c.CAPEM.Get() != "" {
		trust(attr.CAPEM, []byte(c.CAPEM.Get()), nil)
	}
	return config
}
