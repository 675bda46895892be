@echo off
call "%~dp0Start Crazy Bullets.cmd" serve --reset-password
