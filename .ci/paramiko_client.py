"""Runs one command through paramiko on a port of this machine, and exits with the command's status."""

import argparse
import sys

import paramiko


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--key", action="append", required=True, help="a private key; they are offered in order")
    parser.add_argument("command", nargs="+")
    arguments = parser.parse_args()

    with paramiko.SSHClient() as client:
        client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
        client.connect("127.0.0.1", arguments.port, key_filename=arguments.key, allow_agent=False, look_for_keys=False)
        _, output, errors = client.exec_command(" ".join(arguments.command))
        sys.stdout.buffer.write(output.read())
        sys.stderr.buffer.write(errors.read())
        return output.channel.recv_exit_status()


if __name__ == "__main__":
    sys.exit(main())
