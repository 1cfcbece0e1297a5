"""Run with PORT MODULE ARGS…, this runs the module against the loopback Discord."""

import os
import runpy
import sqlite3
import sys

import discord.gateway
import discord.http
import yarl

_, port, module, *arguments = sys.argv
scheme = os.environ.get("LOOPBACK_SCHEME", "http")
discord.http.Route.BASE = f"{scheme}://127.0.0.1:{port}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
if pretend := os.environ.get("PRETEND_SQLITE"):
    sqlite3.sqlite_version = pretend
    sqlite3.sqlite_version_info = tuple(map(int, pretend.split(".")))
sys.argv = [module, *arguments]
runpy.run_module(module, run_name="__main__")
