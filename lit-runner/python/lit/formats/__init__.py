"""Test formats: objects that find the tests of a folder and run them."""

from lit.formats.base import ExecutableTest, FileBasedTest, TestFormat
from lit.formats.googletest import GoogleTest
from lit.formats.shtest import ShTest

__all__ = ["ExecutableTest", "FileBasedTest", "GoogleTest", "ShTest", "TestFormat"]
