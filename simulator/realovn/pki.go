package realovn

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// PKI names the PEM files of a CA and of two certificates that it has issued.
type PKI struct {
	CAFile                        string
	ServerCertFile, ServerKeyFile string
	ClientCertFile, ClientKeyFile string
}

// NewPKI makes a CA, a server certificate for 127.0.0.1 and a client certificate.
func NewPKI(t testing.TB) *PKI {
	t.Helper()
	directory := t.TempDir()
	write := func(name, kind string, der []byte) string {
		path := filepath.Join(directory, name)
		check(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	var ca *x509.Certificate
	var caKey *ecdsa.PrivateKey
	issue := func(name string) (certFile, keyFile string) {
		key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		check(t, err)
		template := &x509.Certificate{
			Subject: pkix.Name{CommonName: name}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
			NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
			IsCA: ca == nil, BasicConstraintsValid: true,
		}
		if ca == nil {
			ca, caKey = template, key
		}
		certificate, err := x509.CreateCertificate(rand.Reader, template, ca, key.Public(), caKey)
		check(t, err)
		secret, err := x509.MarshalPKCS8PrivateKey(key)
		check(t, err)
		return write(name+".pem", "CERTIFICATE", certificate), write(name+".key", "PRIVATE KEY", secret)
	}
	pki := &PKI{}
	pki.CAFile, _ = issue("ca")
	pki.ServerCertFile, pki.ServerKeyFile = issue("server")
	pki.ClientCertFile, pki.ClientKeyFile = issue("client")
	return pki
}

// Load reads the server's certificate and the CA.
func (p *PKI) Load(t testing.TB) (tls.Certificate, *x509.CertPool) {
	t.Helper()
	certificate, err := tls.LoadX509KeyPair(p.ServerCertFile, p.ServerKeyFile)
	check(t, err)
	ca, err := os.ReadFile(p.CAFile)
	check(t, err)
	pool := x509.NewCertPool()
	pool.AppendCertsFromPEM(ca)
	return certificate, pool
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
