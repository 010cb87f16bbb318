package imagefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
)

const maxRedirects = 10

// Address is the URL of an image. It prints without its credentials and its query.
type Address struct{ url *url.URL }

// ParseAddress takes an HTTP or HTTPS URL. Its error repeats nothing of the text.
func ParseAddress(text string) (Address, error) {
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.Scheme != "https" && address.Scheme != "http" {
		return Address{}, errors.New("must be an address such as https://images.example.com/disk.qcow2, " +
			"with any special characters of a password percent-encoded")
	}
	return Address{address}, nil
}

func (a Address) String() string {
	if a.url == nil {
		return ""
	}
	return a.url.Scheme + "://" + a.url.Host + a.url.EscapedPath()
}

// Download fetches an image into a temporary file. It takes only the transport from its caller, so no token can go along.
func (a Address) Download(ctx context.Context, transport http.RoundTripper) (*File, error) {
	response, err := a.get(ctx, transport)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	file, err := os.CreateTemp("", "zvirt-image-")
	if err != nil {
		return nil, err
	}
	// Where an open file can be unlinked, not even a killed run leaves it behind.
	f := &File{file: file, temporary: os.Remove(file.Name()) != nil}
	counter := &progress{ctx: ctx, message: "Downloading " + a.String(), total: response.ContentLength}
	if _, err = io.Copy(io.MultiWriter(file, counter), io.LimitReader(response.Body, MaxSize+1)); err != nil {
		err = fmt.Errorf("the download into %s (TMPDIR) stopped after %d bytes: %w", os.TempDir(), counter.done, err)
	} else {
		err = f.inspect()
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Probe checks that a download could begin.
func (a Address) Probe(ctx context.Context, transport http.RoundTripper) error {
	response, err := a.get(ctx, transport)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func (a Address) get(ctx context.Context, transport http.RoundTripper) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.url.String(), nil)
	if err != nil {
		return nil, withoutURL(err)
	}
	request.Header.Set("Accept-Encoding", "identity") // the checksum is that of the file as it is published
	response, err := (&http.Client{Transport: transport, CheckRedirect: checkRedirect}).Do(request)
	switch {
	case err != nil:
		return nil, withoutURL(err)
	case response.StatusCode != http.StatusOK:
		err = fmt.Errorf("the server answered HTTP %d %s. Check the address and its credentials",
			response.StatusCode, http.StatusText(response.StatusCode))
	case response.ContentLength > MaxSize:
		err = errTooLarge
	default:
		return response, nil
	}
	response.Body.Close()
	return nil, err
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	next.Header.Del("Referer") // it would carry the query
	switch {
	case len(earlier) > maxRedirects:
		return fmt.Errorf("it redirects more than %d times", maxRedirects)
	case earlier[0].URL.Scheme == "https" && next.URL.Scheme != "https":
		return fmt.Errorf("it redirects to %s, which is not HTTPS. Write that address with a sha256 if you trust it", Address{next.URL})
	}
	return nil
}

// withoutURL drops the addresses that net/http quotes in its errors.
func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	if strings.Contains(err.Error(), "Location header") {
		return errors.New("it redirects to a malformed address")
	}
	return err
}
