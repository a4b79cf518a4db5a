package examine

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMissingPackageIsToldFromASlip(t *testing.T) {
	for message, want := range map[string]string{
		"ModuleNotFoundError: No module named 'numpy' (bot.py:2)":                        "numpy",
		"/usr/bin/python3: No module named pytest":                                       "pytest",
		"Error: Cannot find module 'lodash'":                                             "lodash",
		"Error [ERR_MODULE_NOT_FOUND]: Cannot find package '@a/b' imported from bot.mjs": "@a/b",
		"A.java:1: error: package org.apache.commons does not exist\n  import org.apa":   "org.apache.commons",
		"a.go:3:8: no required module provides package example.com/x; to add it:":        "example.com/x",
		"a.c:1:10: fatal error: gmp.h: No such file or directory\n 1 | #include <gmp.h>": "gmp.h",

		"Error: Cannot find module './helper'":                                         "",
		"A.java:3: error: package system does not exist\n  system.out.println(1);":     "",
		"a.go:3:8: package fmtt is not in std":                                         "",
		"a.c:1:10: fatal error: a.h: No such file or directory\n 1 | #include \"a.h\"": "",
	} {
		assert.Equal(t, want, missingPackage(message), message)
	}
}
