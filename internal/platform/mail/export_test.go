package mail

import (
	"crypto/x509"
	"fmt"
)

// Route says where and how the sender would connect.
func (s *Sender) Route() string {
	return fmt.Sprint(s.server.host, " ", s.server.port, " ", s.server.security)
}

// TreatAsRemote has a server on loopback held to the rule for any other host.
func (s *Sender) TreatAsRemote() {
	if s.server.security == plain {
		s.server.security = startTLS
	}
}

// Trust makes the certificate the only root.
func (s *Sender) Trust(certificate *x509.Certificate) {
	s.server.tls.RootCAs = x509.NewCertPool()
	s.server.tls.RootCAs.AddCert(certificate)
}
