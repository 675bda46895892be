@echo off
title Crazy Bullets
if not exist "%~dp0program\python.exe" goto packed
echo Starting Crazy Bullets. The first time can take a minute.
rem With -I, no other Python on this computer has a say. With -X utf8, neither has its code page.
"%~dp0program\python.exe" -I -X utf8 "%~dp0program\start.py" %*
if not errorlevel 1 exit /b 0
pause
exit /b 1

:packed
chcp 65001 >nul
echo Unpack the download first: right-click the ZIP file and choose "Extract All".
echo Αποσυμπιέστε πρώτα τη λήψη: δεξί κλικ στο αρχείο ZIP και «Εξαγωγή όλων».
pause
exit /b 1
