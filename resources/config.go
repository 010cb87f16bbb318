package resources

import (
	"bytes"
	"crypto/x509"
	"errors"
	"os"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/transport"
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

// ConfigSchema declares the provider block.
var ConfigSchema = schema.Declare("Manages zVirt. Every argument can also come from the environment, as `ZVIRT_` and its name in capitals.", func(c *Config) []*schema.Attribute {
	return append([]*schema.Attribute{
		schema.Attr(&c.URL, "url", "The engine: a bare host, the portal's address or the API's. Plain `http://` is allowed only to loopback.",
			schema.Unquoted, schema.Check(func(url string) error {
				_, err := client.ParseURL(url)
				return err
			})),
		schema.Attr(&c.Username, "username", "The user, as `user@profile` or `user@realm@profile`.", schema.Trimmed,
			schema.Matches(`\s*[^@\s][^\r\n]*@[^@\s]+\s*`, "must end in its profile, as admin@internal or, with Keycloak, admin@ovirt@internalsso does")),
		schema.Attr(&c.Password, "password", "The user's password.", schema.Sensitive),
		schema.Attr(&c.CAFile, "ca_file", "A PEM file of CA certificates to trust beside the system's.", schema.Trimmed),
		schema.Attr(&c.CAPEM, "ca_pem", "The same as text."),
		schema.Attr(&c.Insecure, "insecure", "Skips the check of the engine's certificate, so anyone on the way can read the password. False if unset."),
		schema.Attr(&c.MaxRequestsPerSecond, "max_requests_per_second", "A limit on requests to the engine. None if unset or 0.",
			schema.Satisfies(func(rate float64) bool { return rate >= 0 }, "must not be negative")),
		schema.Attr(&c.RetryTimeout, "retry_timeout", "How long passing faults, such as locks and a restarting engine, are retried. 5 minutes if unset.", schema.Duration),
		schema.Attr(&c.RequestTimeout, "request_timeout", "How long one request may wait for its reply. 2 minutes if unset.", schema.Duration),
		schema.Attr(&c.AdoptExisting, "adopt_existing", "When a new resource's name is taken, manage the existing object instead of failing. Never for disks, whose aliases repeat, or for templates, whose origin cannot be checked. False if unset."),
	}, c.sdnAttributes()...)
})

// complete fills what the block leaves out from the environment, and demands what a connection needs.
func complete(block schema.Data, d *schema.Diagnostics) Config {
	data := ConfigSchema.FromEnvironment(block, "ZVIRT_", d)
	ConfigSchema.Validate(data, d)
	for _, name := range []string{"url", "username", "password"} {
		if ConfigSchema.Text(data, name) == "" {
			d.Errorf(schema.At(name), "Missing provider argument", "Set %s in the provider block, or %s in the environment.", name, schema.Variable("ZVIRT_", name))
		}
	}
	config := ConfigSchema.Load(data)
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
	trust := func(attribute string, pem []byte, err error) {
		pem = bytes.TrimPrefix(pem, []byte("\uFEFF"))
		if err == nil && !x509.NewCertPool().AppendCertsFromPEM(pem) {
			err = errors.New("it holds no certificate in PEM form, whose first line is -----BEGIN CERTIFICATE-----. Save it as plain UTF-8 text with unindented lines; " +
				"`openssl x509 -inform der` converts a binary one")
		}
		if err != nil {
			d.Errorf(schema.At(attribute), "Invalid value for "+attribute, "%s cannot be used: %v.", attribute, err)
		}
		config.CAs = append(config.CAs, pem)
	}
	if c.CAFile.Get() != "" {
		pem, err := os.ReadFile(c.CAFile.Get())
		trust("ca_file", pem, err)
	}
	if c.CAPEM.Get() != "" {
		trust("ca_pem", []byte(c.CAPEM.Get()), nil)
	}
	return config
}
