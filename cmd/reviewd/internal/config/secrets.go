package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
)

const prefix = "REVIEWD_"

// The variables that hold the bot's own secrets.
const (
	Token         = prefix + "TOKEN"
	AppKey        = prefix + "APP_KEY"
	WebhookSecret = prefix + "WEBHOOK_SECRET"
	LedgerKey     = prefix + "LEDGER_KEY"
	Database      = prefix + "DATABASE"
)

func isOwn(variable string) bool { return strings.HasPrefix(variable, prefix) }

// Secret returns the value of a variable, or else the text of the file that the variable NAME_FILE names, or "".
func Secret(name string) (string, error) {
	value, file := os.Getenv(name), os.Getenv(name+"_FILE")
	if value != "" || file == "" {
		return strings.TrimSpace(value), nil
	}
	data, err := text.ReadDocument(file, maxFile)
	if err != nil {
		return "", fmt.Errorf("the file in %s_FILE: %w", name, err)
	}
	return strings.TrimSpace(string(data)), nil
}

// RequiredSecret is Secret for one that must be set. Purpose says what it is.
func RequiredSecret(name, purpose string) (string, error) {
	value, err := Secret(name)
	if err == nil && value == "" {
		err = fmt.Errorf("put %s in %s, or in a file that %s_FILE names", purpose, name, name)
	}
	return value, err
}

// DatabaseAddress is the database to open. The environment beats the config, so a password need not be in the file.
func (c Config) DatabaseAddress() (string, error) {
	address, err := Secret(Database)
	address = cmp.Or(address, c.Database)
	if scheme, _, isURL := strings.Cut(address, "://"); err == nil && isURL && scheme != "postgres" && scheme != "postgresql" {
		err = fmt.Errorf("the database is a path or a postgres:// URL, not %s://", scheme)
	}
	// As a path, this would give each instance an SQLite file of its own, with the password in its name.
	if err == nil && !strings.Contains(address, "://") && (strings.Contains(address, "host=") || strings.Contains(address, "dbname=")) {
		err = errors.New("write the database as a postgres:// URL, not as keywords and values")
	}
	return address, err
}

// SecretFiles lists the files that these variables' secrets are read from.
func SecretFiles(names ...string) []string {
	var files []string
	for _, name := range names {
		if file := os.Getenv(name + "_FILE"); file != "" {
			absolute, _ := filepath.Abs(file) // it fails only where the file cannot be read either
			files = append(files, absolute)
		}
	}
	return files
}

// PrivatePaths lists the bot's own files that no reviewer may see.
func (c Config) PrivatePaths() []string {
	paths := append(SecretFiles(Token, AppKey, WebhookSecret, LedgerKey, Database), c.file)
	if address, _ := c.DatabaseAddress(); !strings.Contains(address, "://") {
		absolute, _ := filepath.Abs(address) // it fails only where the database cannot be opened either
		paths = append(paths, absolute)
	}
	return paths
}
